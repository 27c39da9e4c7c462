{% macro is_marker(marker) %}present.file glob {{ ("*/" ~ marker) | literal }}{% endmacro %}
{# ** follows no link, but * does. #}
{% set asked = files.wanted ~ "/*" if files.wanted.endswith("**") else files.wanted %}
{% set watched = [asked, asked | replace("**/", "**/*/"), asked | replace("**/", "**/*/*/"), asked | replace("**/", "*/**/")] | unique | list %}
{% set watched = watched if files.is_folder else watched + tables | map(attribute="marker") | list %}
-- The files that are read must be those that hold data.
with present as (
    select distinct replace(file, chr(92), '/') as file, replace(file, chr(92), '/')[{{ files.folder | length + 2 }}:] as name
    from glob([{% for pattern in watched %}{{ files.whole_glob(pattern) | literal }}{{ ", " if not loop.last else "" }}{% endfor %}])
),

taken as (
    select replace(file, chr(92), '/') as file from glob([{{ files.globs | map("literal") | join(", ") }}])
)

{% include "sources/listing_problems.sql" %}
