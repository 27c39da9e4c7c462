select kin as segment, antecedent as codes from {{ rules }}
