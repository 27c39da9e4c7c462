{% from "macros/common.sql" import flag_text %}
{% set names %}
{% for alias, name in columns.items() %}

    case when {{ {
        "boolean": alias,
        "number": "cast(%s as double) not in (0, cast('nan' as double))" % alias,
        "text": flag_text(alias),
    }[kinds[alias]] }} then {{ name | literal }} end{{ "," if not loop.last else "\n" }}
{%- endfor %}
{% endset %}
{{ db.filter(db.list(names), "name", "name is not null") }}
