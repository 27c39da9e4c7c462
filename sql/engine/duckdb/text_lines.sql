{% set field = '(\\s*"(?:[^"]|"")*"\\s*|.*?)%s' % divider %}
{% set blank = '(?:%s|[\\s\\pZ\\x{feff}]|"\\s*")*|sep=.\\s*' % divider %}
-- Each line that is not blank, with a line break between its fields. Accents are composed.
select
{% if placed %}
    place,
{% endif %}
    case
        when not regexp_matches(line, {{ untidy | literal }}) then replace(nfc_normalize(line), {{ sep | literal }}, chr(10))
        -- Trim the fields. One in double quotes may hold the separator.
        else array_to_string(list_transform(
            case when not contains(line, '"') then string_split(line, {{ sep | literal }}) else list_transform(
                regexp_extract_all(line || {{ sep | literal }}, {{ field | literal }}, 1),
                lambda field: case when regexp_full_match(field, '\s*".*"\s*') then replace(regexp_extract(field, '"(.*)"', 1), '""', '"') else field end
            ) end,
            lambda field: case when regexp_full_match(trim(field), '[!-~]([ -~]*[!-~])?') then trim(field) else coalesce({{ db.tidy("field") }}, '') end
        ), chr(10))
    end as line
from (
{% for file in files %}
    select line{{ ", row_number() over () as place" if placed else "" }}
    from read_csv(
        {{ file.path | literal }},
        columns = {line: 'varchar'}, delim = chr(0), quote = '', escape = '', skip = {{ skip }}, header = false,
        compression = '{{ file.compression }}', auto_detect = false, hive_partitioning = false,
        max_line_size = {{ file.longest_row }}, buffer_size = {{ file.longest_row }}
    )
{% if not loop.last %}
    union all
{% endif %}
{% endfor %}
) as written
where not regexp_full_match(written.line, {{ blank | literal }})
