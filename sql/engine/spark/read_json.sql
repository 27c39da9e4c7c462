{% from "files.sql" import scan %}
{% if files.is_remote %}
json.{{ (files.path ~ files.query) | identifier }} with ('mode' = 'FAILFAST')
{% else %}
{{ scan("json", files, "'mode' = 'FAILFAST', ") }}
{% endif %}
