{% from "files.sql" import scan %}
{# Spark does not list the hidden files that mark a table. #}
{% set tables = [] %}
-- The files that are read must be those that hold data.
with present as (
    select path as file, substr(regexp_replace(path, '^file:/+', '/'), {{ root | length + 2 }}) as name
    from {{ scan("binaryFile", root, ["*"] if is_folder else [wanted], [], is_folder) }}
),

taken as (
    select path as file from {{ scan("binaryFile", root, globs, names, is_folder) }}
)

{% include "sources/listing_problems.sql" %}
