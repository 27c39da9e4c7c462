json.{{ path | identifier }} with ('mode' = 'FAILFAST')
