-- The rules with their items as codes, in descending order.
with items as (
    select rule, segment, true as is_antecedent, {{ db.explode("antecedent") }} as value from {{ rules }}
    union all
    select rule, segment, false, {{ db.explode("consequent") }} from {{ rules }}
),

coded as (
    select
        rule,
        {{ db.descending("array_agg(code) filter (where is_antecedent)") }} as antecedent_codes,
        {{ db.descending("array_agg(code) filter (where not is_antecedent)") }} as consequent_codes,
        {{ db.descending("array_agg(code)") }} as codes
    from items
    join {{ dictionary }} as dictionary on dictionary.segment = items.segment and dictionary.value = items.value
    group by rule
)

select * from {{ rules }} join coded using (rule)
