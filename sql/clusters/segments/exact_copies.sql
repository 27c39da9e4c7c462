select attribute, min(original) from {{ copies }} where is_exact group by attribute order by attribute
