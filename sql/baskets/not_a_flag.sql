{% from "macros/common.sql" import flag_text %}
-- A value in a column of text that is neither true, false nor a number.
select problem
from (
    select coalesce(
{% for alias, name in columns.items() %}
        {{ ('The column "%s" holds "' % name) | literal }} || min({{ alias }}) filter (where {{ alias }} <> '' and {{ flag_text(alias) }} is null),
{% endfor %}
        null
    ) || {{ ('", which is not true, false or a number; name the flag columns, or use %s.' % either("from_columns", "--columns")) | literal }} as problem
    from {{ rows | nest }} as source
) as odd_values
where problem is not null
