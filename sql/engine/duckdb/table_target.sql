{% set given = parts | map("lower") | map("literal") | list %}
-- Where a table of this name would go, whether that is read-only, and what has the name.
select
    database_name,
    schema_name,
    readonly,
    exists (
        select 1 from duckdb_views() as views
        where views.schema_oid = schemas.oid and lower(view_name) = {{ given[-1] }}
    ),
    exists (
        select 1 from duckdb_tables() as tables
        where tables.schema_oid = schemas.oid and lower(table_name) = {{ given[-1] }}
    )
from duckdb_schemas() as schemas
join (select database_name, readonly from duckdb_databases() where not internal) using (database_name)
{% if parts | length == 3 %}
where lower(database_name) = {{ given[0] }} and lower(schema_name) = {{ given[1] }}
{% elif parts | length == 2 %}
where (database_name = current_database() and lower(schema_name) = {{ given[0] }})
    or (lower(database_name) = {{ given[0] }} and schema_name = 'main')
{% else %}
where database_name = current_database() and schema_name = current_schema()
{% endif %}
