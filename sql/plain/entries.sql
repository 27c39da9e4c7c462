{# A user's column, so that values are equal and in order as they are for sqlmine.
   PostgreSQL drops the collation of a NULL where the type has none, so there the type need not be known. #}
{% macro value(column) %}
{% if column.is_float and dialect.has_nan %}nullif({{ column.name | verbatim }}, 'NaN')
{%- elif dialect.name == "postgres" and column.is_text is none %}coalesce({{ column.name | verbatim }}, null collate "C")
{%- elif dialect.collation and (column.is_text or (column.is_text is none and dialect.name == "sqlite")) %}{{ column.name | verbatim }} collate {{ dialect.collation }}
{%- else %}{{ column.name | verbatim }}
{%- endif %}
{% endmacro %}
{% macro segment_order() %}{% for column in source.by %}{{ value(column) }}{{ dialect.nulls("last") }}{{ ", " if not loop.last else "" }}{% endfor %}{% endmacro %}
{% if source.rows.query %}
{{ cte.query }} as (
    {{ source.rows.query | verbatim }}
),
{% elif source.rows.csv %}
-- The file's fields as text, without the spaces around them. An empty field is null{{ ", and so is NA among numbers" if source.markers else "" }}.
{{ cte.fields }} as (
{% if source.markers %}
    select * replace ({% for name, markers in source.markers.items() %}if({{ name }} in ({{ markers | map("literal") | join(", ") }}), null, {{ name }}) as {{ name }}{{ ",\n        " if not loop.last else "" }}{% endfor %})
    from (select {{ db.tidy("columns(*)") }} from {{ source.rows.csv }})
{% else %}
    select {{ db.tidy("columns(*)") }}
    from {{ source.rows.csv }}
{% endif %}
),
{% endif %}
-- One row for each item of each basket{{ ", however often the source repeats it" if not by else ". Each segment gets a number, and is mined apart" }}.
{% set keys %}{% for column in source.keys %}{{ value(column) }} as {{ basket[loop.index0] }}, {% endfor %}{{ value(source.item) }} as item{% endset %}
{% if " collate " in keys ~ segment_order() %}
-- Text is compared byte for byte{{ "; coalesce lets a column of any type take that collation" if dialect.name == "postgres" and source.item.is_text is none else ", whatever its column's collation" }}.
{% endif %}
{{ cte.entries }} as (
{% if by %}
    select distinct {{ keys }},
        {%+ for column in source.by %}{{ value(column) }} as {{ by[loop.index0] }}, {% endfor %}dense_rank() over (order by {{ segment_order() }}) as segment
{% else %}
    select distinct {{ keys }}
{% endif %}
    from {{ cte.query if source.rows.query else cte.fields if source.rows.csv else source.rows.table | verbatim }}
    where {% for column in source.keys + [source.item] %}{{ value(column) if column.is_float else column.name | verbatim }} is not null{{ " and " if not loop.last else "" }}{% endfor %}{% if source.where %} and ({{ source.where | verbatim }}){% endif %}

),
-- The number of baskets{{ " in each segment" if by else "" }}.
{{ cte.totals }} as (
{% set segment_columns = (["segment"] + by) | join(", ") ~ ", " if by else "" %}
{% if basket | length == 1 %}
    select {{ segment_columns }}count(distinct basket) as baskets
    from {{ cte.entries }}
{% else %}
    select {{ segment_columns }}count(*) as baskets
    from (select distinct {{ segment_columns }}{{ basket | join(", ") }} from {{ cte.entries }}) as each_basket
{% endif %}
{% if by %}
    group by {{ segment_columns[:-2] }}
{% endif %}
),
