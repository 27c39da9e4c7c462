-- The sets with their customers{{ ", if they have at least %d" % least if least else "" }}.
select sets.*, coalesce(counts.customers, 0) as customers
from {{ sets }} as sets
left join {{ counts }} as counts on counts.segment = sets.segment and counts.codes = sets.codes
{% if least %}
where counts.customers >= {{ least }}
{% endif %}
