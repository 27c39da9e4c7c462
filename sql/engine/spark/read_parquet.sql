{% from "files.sql" import scan %}
{% if files.is_remote %}
parquet.{{ (files.path ~ files.query) | identifier }} with ('mergeSchema' = 'true')
{% else %}
{{ scan("parquet", files, "'mergeSchema' = 'true', ") }}
{% endif %}
