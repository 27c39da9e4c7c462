-- Inter-attribute summaries: the pairs of values that occur together more than alpha times as
-- often as expected. Compared in integers, so a pair exactly on the threshold is out.
-- One row: (value, other_value, together, left_total, right_total, total, expected).
{% include "clusters/table/pair_counts.sql" %}


select
    supports.value,
    supports.other_value,
    supports.together,
    a.frequency as left_total,
    b.frequency as right_total,
    a.total,
{% if uniform %}
    cast(a.total as double) / a.domain_size / b.domain_size as expected
{% else %}
    cast(a.frequency as double) * b.frequency / a.total as expected
{% endif %}
from supports
join {{ domains }} as a on a.value = supports.value
join {{ domains }} as b on b.value = supports.other_value
{% if uniform %}
where {{ db.wide("together") }} * a.domain_size * b.domain_size * {{ alpha.denominator }} > {{ db.wide("a.total") }} * {{ alpha.numerator }}
{% else %}
-- The test in doubles only spares most pairs the slower exact one.
where case when cast(together as double) * a.total > {{ "%.6e" % (alpha * 0.999) }} * a.frequency * b.frequency
    then {{ db.wide("together") }} * a.total * {{ alpha.denominator }} > {{ db.wide("a.frequency") }} * b.frequency * {{ alpha.numerator }}
end
{% endif %}
