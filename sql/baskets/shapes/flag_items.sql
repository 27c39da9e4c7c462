{% from "baskets/shapes/flag_words.sql" import TRUE, is_among, named_cells, number %}
{% set names %}
{% for alias, name in typed.items() %}

    case when {{ alias if kinds[alias] == "boolean" else "cast(%s as double) not in (0, cast('nan' as double))" % alias }} then {{ name | literal }} end{{ "," if not loop.last else "\n" }}
{%- endfor %}
{% endset %}
{% set of_types = db.filter(db.list(names), "name", "name is not null") %}
{% set is_true %}
case when cell.value in ('0', '1') then cell.value = '1' else coalesce(
    {{ number("cell.value") }} <> 0,
    trim(cell.value) = cell.name or {{ is_among("cell.value", TRUE) }}
) end
{%- endset %}
{% set of_texts = db.transform(db.filter(named_cells(texts), "cell", is_true), "cell", "cell.name") %}
{{ of_types if not texts else of_texts if not typed else "concat(%s, %s)" % (of_types, of_texts) }}
