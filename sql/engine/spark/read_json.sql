{% from "files.sql" import scan %}
{% if url %}
json.{{ (url.path ~ url.query) | identifier }} with ('mode' = 'FAILFAST')
{% else %}
{{ scan("json", root, globs, names, is_folder, "'mode' = 'FAILFAST', ") }}
{% endif %}
