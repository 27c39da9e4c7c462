{% from "macros/common.sql" import literals %}
{% from "read_csv.sql" import read_regular_csv %}
{% from "sources/text/header.sql" import bare %}
-- A row that may be blank, a second header or a totals row, or a header that names other columns.
select 'The file has changed since this script was written: see its header, its last row and any blank rows, and write the script again.' as problem
where exists (
        select 1 from {{ staged }}
        -- The first test is quick, and few rows pass it.
        where ({{ start }} is null or {{ start }} < '!' or {{ start }} > '~'{% for name in first_names if name %} or starts_with({{ start }}, {{ name | literal }}){% endfor %})
            and coalesce(
                {{ db.trimmed(start) }} in ({{ literals(first_names) }}),
                coalesce({% for field in fields %}{{ db.trimmed(field) }}, {% endfor %}null) is null
            )
    )
    or exists (
        select 1 from {{ staged }}
        where rowid in (select max(rowid) from {{ staged }} group by sqlmine_file)
            and coalesce({{ db.matches(db.trimmed(start), totals_label) }}, true)
    )
{% for part in parts if part.header and part.positions %}
    or (
        select {{ bare(part.cells, "nfc_normalize(%s)") }}
        from {{ read_regular_csv(part.path, part.csv_format, part.compression, part.longest_row, false) | nest(2) }}
        limit 1
    ) <> lower({{ part.bare_header | literal }})
{% endfor %}
