{{ 'insert into' if part else 'create table' }} {{ scratch }}{{ name }}_rows{{ '' if part else ' as' }}
{{ select }}
