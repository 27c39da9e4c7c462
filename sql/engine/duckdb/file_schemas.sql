{% set globs = files.globs | map("literal") | join(", ") %}
-- A column that the files do not agree on.
{% if files.kind == "parquet" %}
with fields as (
    -- A field is a column, and no part of one, if fewer fields are pending than ever before.
    select
        file_name as file, name, duckdb_type as type, column_id,
        sum(coalesce(num_children, 0) - 1) over earlier as pending
    from parquet_schema([{{ globs }}])
    window earlier as (partition by file_name order by column_id rows between unbounded preceding and 1 preceding)
),

held as (
    select file, name, type
    from fields
    where column_id > 0
    window earlier as (partition by file order by column_id rows between unbounded preceding and 1 preceding)
    qualify column_id = 1 or pending < min(pending) over earlier
),
{% else %}
with held as (
    select distinct filename as file, unnest(json_keys(json)) as name, '' as type
    from read_json_objects([{{ globs }}], hive_partitioning = false)
),
{% endif %}

problems as (
    select 1 as rank, 'The columns "' || min(name) || '" in ' || arg_min(file, (name, file)) || ' and "' || max(name) || '" in ' || arg_max(file, (name, file))
        || ' differ only in letter case, which SQL cannot tell apart; rename one.' as problem
    from held
    where lower(name) in ({% for name in used %}lower({{ name | literal }}){{ ", " if not loop.last else "" }}{% endfor %})
    group by lower(name)
    having min(name) <> max(name)
{% if files.wanted and needed %}
    union all
    select 2, file || ' has none of the columns that are read, such as "' || {{ needed[0] | literal }} || '"; name the other files with a glob.'
    from held
    group by file
    having not bool_or(name in ({{ needed | map("literal") | join(", ") }}))
{% for name in needed if has_own_partitions %}
        and not contains(file, {{ ("/%s=" % name) | literal }})
{% endfor %}
{% endif %}
{% for name, types in rounded.items() if files.kind == "parquet" %}
    union all
    select 3, file || ' holds "' || name || '" as ' || type || ' and another file as floats, which would round distinct values together; '
        || {{ ("give it one type, or cast it in %s." % either("a sqlmine.Query", "--query")) | literal }}
    from held
    where name = {{ name | literal }} and {{ db.contains_match("type", types) }}
{% endfor %}
)

select problem from problems order by rank, problem limit 1
