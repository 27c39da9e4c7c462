{# Over the offers of one item to one cart: their sum, in billionths. #}
{% macro points(longest=2) %}{{ "greatest(sum(added), max(alone))" if longest > 1 else "sum(added)" }} + max(start){% endmacro %}

{# The order of a cart's items. Equal sums go by their best offers. #}
{% macro best_first(sums) %}{{ "points desc, " if sums else "" }}offer asc{% endmacro %}

{# A list with no elements, of the type of a list of `value`. #}
{% macro none_of(value) %}{{ db.prefix(db.list(value), 0) }}{% endmacro %}
