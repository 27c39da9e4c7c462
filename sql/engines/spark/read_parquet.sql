parquet.{{ path | identifier }} with ('mergeSchema' = 'true')
