{# Without columns, this finds them. Many or rare keys are still columns, and no map. #}
read_json([{{ files.globs | map("literal") | join(", ") }}]{{ "" if finds_partitions else ", hive_partitioning = false" }}{{ ", filename = 'sqlmine_path'" if with_path else "" }},
{%- if columns %} columns = { {% for name, type in columns.items() %}{{ name | literal }}: {{ type | literal }}{{ ", " if not loop.last else "" }}{% endfor %} }
{%- else %} union_by_name = true, sample_size = -1, map_inference_threshold = -1, field_appearance_threshold = 0, dateformat = '%Y!', timestampformat = '%Y!'
{%- endif %})
