select segment, antecedent_codes as codes from {{ rules }}
