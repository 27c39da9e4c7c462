{% from "baskets/shapes/written_list.sql" import elements, is_list, unquoted %}
{% from "macros/common.sql" import literals %}
{% set parts %}
{% if written %}
case
    when {{ db.matches("items", written.spaced_numbers) }} then regexp_extract_all(items, '[-0-9.]+', 0)
    -- A list as Python, JSON or PostgreSQL writes it.
    when {{ is_list("items", written) }} then {{ db.transform(
        db.split(db.groups_of(elements("items", written), written.element, 3, "chr(31)"), "chr(31)"), "element", unquoted("element")) | nest }}
{% if sep %}
    else {{ db.split("items", sep | literal) }}
{% endif %}
end
{%- else %}
{{ db.split("items", sep | literal) }}
{%- endif %}
{% endset %}
{% set tidied = db.transform(parts, "part", db.tidy("part")) %}
{{ db.filter(tidied, "item", "item not in (%s)" % literals(missing)) if missing else tidied }}
