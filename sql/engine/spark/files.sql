{# Paths as Hadoop's globs, which have {a,b} and lack **. #}
{% macro plain(text) %}{% for letter in text %}{{ "\\" if letter in "\\*?[]{}," else "" }}{{ letter }}{% endfor %}{% endmacro %}
{% macro wild(pattern) %}{{ (pattern ~ "/*" if pattern.endswith("**") else pattern) | replace("{", "\\{") | replace("}", "\\}") | replace("**/", "{,*/,*/*/,*/*/*/,*/*/*/*/,*/*/*/*/*/,*/*/*/*/*/*/,*/*/*/*/*/*/*/}") }}{% endmacro %}

{# A recursive look-up finds files at every depth, and makes no columns of folders. #}
{% macro scan(format, files, options="", patterns=none) %}
{% set globs = patterns or files.patterns %}
{% if globs and files.is_folder %}
{{ format }}.{{ ("file:" ~ plain(files.folder)) | identifier }} with ({{ options }}'recursiveFileLookup' = 'true', 'pathGlobFilter' = {{ ("{%s}" % globs | join(",") | replace("**/", "")) | literal }})
{%- else %}
{% set chosen %}{% if globs %}{{ wild(globs[0]) }}{% else %}{{ "{" }}{% for name in files.names %}{{ plain(name) }}{{ "," if not loop.last else "" }}{% endfor %}{{ "}" }}{% endif %}{% endset %}
{{ format }}.{{ ("file:" ~ plain(files.folder) ~ "/" ~ chosen) | identifier }} with ({{ options }}'recursiveFileLookup' = 'true')
{%- endif %}
{% endmacro %}
