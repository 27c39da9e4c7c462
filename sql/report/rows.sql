-- The rows of a result that a picture is about, under their public names.
select *
from (
    {{ rows | nest }}
) as result
{% if where is not none %}
where (
    {{ where | verbatim }}
)
{% endif %}
