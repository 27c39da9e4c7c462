{% set examples = {
    "connections": "'' as attribute, '' as value, '' as other_attribute, '' as other_value, cast(0 as bigint) as count, 0e0 as expected, 0e0 as lift",
    "similarities": "'' as attribute, '' as through, '' as left_value, '' as right_value, cast(0 as bigint) as similarity",
    "projections": "'' as attribute, %s as members, cast(0 as bigint) as size, cast(0 as bigint) as support" % db.list("''"),
    "value_shares": "0 as cluster, '' as attribute, '' as value, 0e0 as share, 0e0 as overall",
} %}
-- The search ended before it had any {{ listing | replace("_", " ") }}.
select {{ examples[listing] }} limit 0
