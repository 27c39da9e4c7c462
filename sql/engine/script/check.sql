-- Stop at the first problem, if there is one.
select {{ db.fail_with("problem") }} as problem
from (
{% for select in problems %}
{% if problems | length == 1 %}
    {{ select | nest }}
{% else %}
    (
        {{ select | nest(2) }}
    )
{% endif %}
{% if not loop.last %}
    union all
{% endif %}
{% endfor %}
) as problems
