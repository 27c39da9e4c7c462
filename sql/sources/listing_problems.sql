{# After the CTEs `present` (file, name) and `taken` (file). #}
select problem
from (
    select
        case
{% for table in tables %}
            when {{ is_marker(table.marker) }}
            then present.file || {{ (" shows that this is %s, whose files can hold deleted rows; read it with %s." % (table.name, either("a sqlmine.Query", "--query"))) | literal }}
{% endfor %}
            when {{ db.contains_match("name", skipped) }} then case when taken.file is not null
                then present.file || ' is not data, but would be read; move it, or write the script again.' end
            when taken.file is null
            then present.file || ' may hold data, but would not be read; move it, name the files with a glob, or write the script again.'
{% for name, (any_folder, fitting_folder) in partitions.items() %}
            when {{ db.contains_match("name", any_folder) }}
                and not {{ db.contains_match(db.unescaped("name"), fitting_folder) }}
            then present.file || {{ (' has another type or spelling of "%s" than the other folders; write the script again.' % name) | literal }}
{% endfor %}
        end as problem
    from present
    left join taken on taken.file = present.file
) as files
where problem is not null
order by problem
limit 1
