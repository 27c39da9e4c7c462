{# The rows as (row_id, attribute, value), with values as the text that clusters hold. #}
{% for name, label in labels.items() %}
select row_id, {{ name | literal }} as attribute, {{ "spellings.known" if name in respelt else label | nest }} as value from {{ rows }}
{% if name in respelt %}
    join {{ respelt[name] }} as spellings on spellings.scope = {{ name | literal }} and spellings.value = {{ label | nest }}
{% endif %}
{% if besides %}
    anti join {{ besides }} as inside using (row_id)
{% endif %}
{% if not loop.last %}
union all
{% endif %}
{% endfor %}
