{% macro is_marker(marker) %}present.file glob {{ ("*/" ~ marker) | literal }}{% endmacro %}
-- The files that are read must be those that hold data.
with present as (
    select file, split_part(file, '?', 1)[{{ url.folder | length + 2 }}:] as name
    from glob([{{ (url.folder ~ "/" ~ url.wanted ~ url.query) | literal }}{% for each in tables %}, {{ (table ~ "/" ~ each.marker ~ url.query) | literal }}{% endfor %}])
    where not ends_with(file, '/') and not ends_with(file, '$folder$')
),

taken as (
    select file from glob({{ (url.pattern ~ url.query) | literal }})
)

{% include "sources/listing_problems.sql" %}
