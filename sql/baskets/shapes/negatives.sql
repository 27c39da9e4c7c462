{% from "baskets/shapes/flag_words.sql" import number %}
{% set names %}
{% for alias, name in columns.items() %}
{% set text = "cast(%s as string)" % alias %}

    case when {{ alias ~ " < 0" if kinds[alias] == "number" else "%s like '-%%' and %s < 0" % (text, number(text)) }} then {{ name | literal }} end{{ "," if not loop.last else "\n" }}
{%- endfor %}
{% endset %}
-- The negative numbers in each column that has any.
select name, count(*)
from (
    select {{ db.explode(db.filter(db.list(names), "name", "name is not null")) | nest }} as name
    from {{ rows | nest }} as source
) as negatives
group by name
order by name
