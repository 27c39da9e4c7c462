{% from "clusters/validation/flags.sql" import block, flag %}
-- The candidates that hold more than alpha times the expected rows, best first. The gain is the
-- information in a cluster: its rows, times the logarithm of how much denser it is than expected.
-- One row: (candidate, place, gain, attributes, frequency, expected, total).
{% set part, whole = (db.length("members"), "domain_size") if uniform else ("frequency", "total") %}
with shares as (
    select
        candidate,
        {{ block() }} as block,
        {{ flag() }} as flag,
        total,
        array_agg(attribute) as attributes,
        {{ db.ordered_list(part, "attribute") }} as parts,
        {{ db.ordered_list(whole, "attribute") }} as wholes
    from {{ sides }}
    group by candidate, total
),

counts as (
    select shares.candidate, cast(sum(patterns.frequency) as bigint) as frequency
    from shares
    join (select block, flags, count(*) as frequency from {{ matches }} group by block, flags) as patterns
        on patterns.block = shares.block
    where patterns.flags & shares.flag <> 0
    group by shares.candidate
),

counted as (
    select
        shares.*,
        counts.frequency,
        {{ db.reduce(db.sequence(1, db.length("parts")), "cast(total as double)", "so_far", "i",
            "so_far * %s / %s" % (db.element("parts", "i"), db.element("wholes", "i"))) }} as expected
    from shares
    join counts on counts.candidate = shares.candidate
)

select
    candidate,
    row_number() over (order by gain desc, candidate) as place,
    gain,
    attributes,
    frequency,
    expected,
    total
from (select *, round(frequency * ln(frequency / expected), 6) as gain from counted) as judged
-- The margin is for rounding in the product: a region exactly on the threshold is out.
where cast(frequency as double) * {{ alpha.denominator }} > expected * {{ alpha.numerator }} * (1 + 1e-13)
{% if min_share %}
    and {{ db.wide("frequency") }} * {{ min_share.denominator }} >= {{ db.wide("total") }} * {{ min_share.numerator }}
{% endif %}
