select {{ db.explode("concat(antecedent, consequent)") }} as item from {{ rules }}
