{% from "baskets/shapes/written_list.sql" import elements, is_list %}
-- Text that looks like a list, but has more in it than elements and commas{{ "" if sep else "; or that is no list" }}.
select {{ (label ~ ' holds "') | literal }} || left(items, 60) || '", which ' || case
    when {{ is_list("items", written) }}
    then {{ ("looks like a list but cannot be read as one. If the brackets belong to the items, pass %s%s." % (option("as_is", true), "" if sep else " and " ~ option("sep"))) | literal }}
{% if not sep %}
    else {{ ("is text and no list; say what divides it, as in %s." % option("sep", ",")) | literal }}
{% endif %}
end as problem
from {{ rows | nest(0) }} as source
where case
    when {{ is_list("items", written) }} then not {{ db.matches("items", written.inside) }}
        or {{ db.without(elements("items", written), written.element) }} <> ''
{% if not sep %}
    else {{ db.tidy("items") }} is not null
{% endif %}
end
order by items
limit 1
