{% if types %}
(
    -- The columns that the condition tests, under their names and in their types. Where it
    -- means the text as written, it names the field.
    select
        *{% for name, type in types.items() %},
        cast({{ fields[name] }} as {{ type }}) as {{ name | identifier }}{% endfor %}

    from {{ staged }}
) as typed
{% else %}
{{ staged }}
{% endif %}
