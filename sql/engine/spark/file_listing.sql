{% from "files.sql" import scan %}
{# Spark does not list the hidden files that mark a table. #}
{% set tables = [] %}
-- The files that are read must be those that hold data.
with present as (
    select path as file, substr(regexp_replace(path, '^file:/+', '/'), {{ files.folder | length + 2 }}) as name
    from {{ scan("binaryFile", files, patterns=["*"] if files.is_folder else [files.wanted]) }}
),

taken as (
    select path as file from {{ scan("binaryFile", files) }}
)

{% include "sources/listing_problems.sql" %}
