select kin as segment, antecedent as items, rule from {{ rules }} where {{ db.length("antecedent") }} > {{ depth }}
