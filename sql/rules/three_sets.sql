select segment, {{ db.explode(db.list("antecedent_codes, consequent_codes, codes")) }} as codes from {{ rules }}
