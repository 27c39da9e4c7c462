{% if part %}
insert into {{ name }}
{% else %}
create or replace {{ "temp " if temporary else "" }}table {{ name }} as
{% endif %}
{{ select }}
