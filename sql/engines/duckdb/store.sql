{{ 'insert into' if part else 'create or replace temp table' }} {{ name }}{{ '' if part else ' as' }}
{{ select }}
