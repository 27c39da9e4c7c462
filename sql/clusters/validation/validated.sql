{% from "sources/weight.sql" import rows_in_group %}
{% from "clusters/validation/flags.sql" import block, flag %}
{% macro expected(parts) %}{{ db.reduce(db.sequence(1, db.length("parts")), "cast(total as double)", "so_far", "i",
    "so_far * %s / %s" % (db.element(parts, "i"), db.element("wholes", "i"))) }}{% endmacro %}
-- The candidates that hold more than alpha times the expected rows, best first. The gain is the
-- information in a cluster: its rows, times the logarithm of how much denser it is than expected.
{% if copies %}
-- They are ranked by their own gain, which leaves out a side that copies another of theirs.
{% endif %}
-- One row: (candidate, place, gain, own_gain, attributes, frequency, expected, total).
with shares as (
    select
        candidate,
        {{ block() }} as block,
        {{ flag() }} as flag,
        total,
        array_agg(attribute) as attributes,
{% if copies %}
        {{ db.ordered_list("case when is_copy then whole else part end", "attribute") }} as own_parts,
{% endif %}
        {{ db.ordered_list("part", "attribute") }} as parts,
        {{ db.ordered_list("whole", "attribute") }} as wholes
    from {{ sides }} as sides
{% if copies %}
    left join (
        select distinct candidate, copies.attribute, true as is_copy
        from {{ sides }} as originals
        join {{ copies }} as copies on copies.original = originals.attribute
    ) as copied using (candidate, attribute)
{% endif %}
    group by candidate, total
),

counts as (
    select shares.candidate, cast(sum(patterns.frequency) as bigint) as frequency
    from shares
    join (select block, flags, {{ rows_in_group(carried) }} as frequency from {{ matches }} group by block, flags) as patterns
        on patterns.block = shares.block
    where patterns.flags & shares.flag <> 0
    group by shares.candidate
),

counted as (
    select
        candidate, attributes, frequency, total,
{% if copies %}
        {{ expected("own_parts") }} as own_expected,
{% endif %}
        {{ expected("parts") }} as expected
    from shares
    join counts using (candidate)
),

judged as (
    select
        *,
        round(frequency * ln(frequency / expected), 6) as gain,
        round(frequency * greatest(ln(frequency / {{ "own_expected" if copies else "expected" }}), 0), 6) as own_gain
    from counted
)

select
    candidate, row_number() over (order by own_gain desc, gain desc, candidate) as place,
    gain, own_gain, attributes, frequency, expected, total
from judged
-- The margin is for rounding in the product: a region exactly on the threshold is out.
where cast(frequency as double) * {{ alpha.denominator }} > expected * {{ alpha.numerator }} * (1 + 1e-13)
{% if min_share %}
    and {{ db.wide("frequency") }} * {{ min_share.denominator }} >= {{ db.wide("total") }} * {{ min_share.numerator }}
{% endif %}
