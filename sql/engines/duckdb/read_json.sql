{# A date format that nothing fits keeps text as text. #}
read_json([{{ patterns | map("literal") | join(", ") }}], union_by_name = true, sample_size = -1, dateformat = '%Y!', timestampformat = '%Y!')
