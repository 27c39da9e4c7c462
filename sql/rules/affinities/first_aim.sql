{% if share %}
-- At first, only very strong sets are looked for.
{% endif %}
select segment, {{ "baskets * %s" % (share | literal) if share else "0" }} as strength, baskets as kit_count from {{ families }}
