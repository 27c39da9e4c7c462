{# For each ENUM column, where its values stand in their type's order. #}
{% set lists %}
{% for column, is_list in columns %}{{ db.transform(column if is_list else db.list(column), "x", "cast(enum_code(x) as int)") }}{{ ", " if not loop.last else "" }}{% endfor %}
{% endset %}
{{ db.list(lists | trim) }}
