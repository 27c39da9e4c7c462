{% macro listed(names) %}[{{ names | map("literal") | join(", ") }}]::varchar[]{% endmacro %}
{% macro value(name) %}(json -> {{ ("/" ~ name | replace("~", "~0") | replace("/", "~1")) | literal }})::varchar{% endmacro %}
-- A key or a number that would not be read as it is written.
select problem
from (
    select
        list_filter(json_keys(json), lambda key:
            not list_contains({{ listed(names) }}, key) and list_contains({{ listed(names | map("lower")) }}, lower(key))
        )[1] as respelt,
        case
            when respelt is not null
            then 'The key "' || respelt || '" in ' || filename || ' differs from another only in letter case, which SQL cannot tell apart; rename one.'
{% for name in whole %}
            when regexp_matches({{ value(name) }}, '[."eE]')
            then {{ ('"%s" no longer holds only whole numbers; write the script again.' % name) | literal }}
{% endfor %}
{% for name in rounded %}
            when regexp_matches({{ value(name) }}, '(^|[\[,])-?[0-9]{16}')
            then {{ ('"%s" holds numbers with too many digits to be kept apart; put them in quotes in ' % name) | literal }} || filename || '.'
{% endfor %}
        end as problem
    from read_json_objects([{{ files.globs | map("literal") | join(", ") }}], hive_partitioning = false)
) as objects
where problem is not null
order by problem
limit 1
