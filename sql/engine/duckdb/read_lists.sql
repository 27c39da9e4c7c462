read_json({{ path | literal }}, columns = {items: '{{ type }}'}, format = 'newline_delimited', hive_partitioning = false, maximum_object_size = {{ longest_row }})
