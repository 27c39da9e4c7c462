{% from "files.sql" import scan %}
{% if url %}
parquet.{{ (url.path ~ url.query) | identifier }} with ('mergeSchema' = 'true')
{% else %}
{{ scan("parquet", root, globs, names, is_folder, "'mergeSchema' = 'true', ") }}
{% endif %}
