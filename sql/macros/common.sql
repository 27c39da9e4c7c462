{% import "times.sql" as times %}

{# ", a, b": more columns for a list that already has one. #}
{% macro also(columns, of="") %}{% for column in columns %}, {{ of ~ "." if of else "" }}{{ column }}{% endfor %}{% endmacro %}

{% macro literals(values) %}{{ values | map("literal") | join(", ") }}{% endmacro %}

{# More join conditions, under which NULL is a segment like any other. #}
{% macro same_segment(by, left, right) %}{% for column in by %} and {{ left }}.{{ column }} is not distinct from {{ right }}.{{ column }}{% endfor %}{% endmacro %}

{# The same as a whole condition, for one column or more. #}
{% macro same_keys(columns, left, right) %}{% for column in columns %}{{ left }}.{{ column }} is not distinct from {{ right }}.{{ column }}{{ " and " if not loop.last else "" }}{% endfor %}{% endmacro %}

{# Join to each row of `left` the row of its segment; without columns there is only one. #}
{% macro join_segment(rows, alias, columns, left) %}{% if columns %}join {{ rows }} as {{ alias }} on {{ same_keys(columns, left, alias) }}{% else %}cross join {{ rows }} as {{ alias }}{% endif %}{% endmacro %}

{# " where a and b", or nothing. #}
{% macro where(conditions) %}{{ " where " ~ conditions | join(" and ") if conditions else "" }}{% endmacro %}

{# Division of integers, rounded up. #}
{% macro share_of(total, share, wide=false) %}{{ (db.wide_divide if wide else db.divide)(db.wide(total) ~ (" * %d" % share.numerator if share.numerator != 1 else "") ~ " + %d" % (share.denominator - 1), share.denominator) }}{% endmacro %}

{# Weights are whole numbers of 1e-12, so that their sums are exact. #}
{% macro weight_units(weight) %}{{ db.wide("try_cast(cast(%s as string) as decimal(26, 12)) * 1000000000000" % weight) }}{% endmacro %}
{% macro weight_of(units) %}cast({{ units }} as double) / 1e12{% endmacro %}

{# A row's weight in those units, as a float that is a little too large. #}
{% macro rough_weight() %}(least(greatest(try_cast(weight as double), 0), 1e15) * 1.000001e12 + 1){% endmacro %}

{# Whether the rows of an item in a dictionary are enough for its segment's thresholds. #}
{% macro may_reach(mass) %}rows >= min_count{% for column in mass.extra %} and most_{{ column }} >= min_{{ column }}{% endfor %}{% endmacro %}

{#
  A basket's weight; NULL where its rows disagree, or it is missing, negative or too small.
  A float holds a short number exactly enough, and going by way of text is slow.
#}
{% macro basket_weight() %}
{% set weight = "max(try_cast(weight as double))" %}
case
        when min(coalesce(try_cast(weight as double), -1)) <> {{ weight }} then null
        when {{ weight }} between 0 and 4000 and round({{ weight }} * 1e4) / 1e4 = {{ weight }}
        then {{ db.wide("cast(round(%s * 1e4) as bigint) * 100000000" % weight) }}
        when {{ weight }} >= 1e-9 then {{ weight_units("min(weight)") }}
    end
{%- endmacro %}

{# A value as text. A whole number reads the same in a column that gaps have turned into floats,
   and a time with a zone is written in UTC. #}
{% macro label(value, type) %}{% if type in ("DOUBLE", "FLOAT") %}{% set number = "cast(%s as double)" % value %}case when {{ number }} = round({{ number }}) and abs({{ number }}) < 1e15 then cast(cast({{ number }} as bigint) as string) else {{ db.float_text(value) }} end{% elif type in times.zoned_types %}{{ times.utc_text(value, type) }}{% elif type == "VARCHAR" %}{{ value }}{% else %}cast({{ value }} as string){% endif %}{% endmacro %}

{# A small number that depends only on the item. #}
{% macro mark_of(item) %}case when {{ item }} is null then 0 else {{ db.bucket(item, 30000) }} + 1 end{% endmacro %}
