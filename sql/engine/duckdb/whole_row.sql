{# The row of the table `result`, as one value. #}
result
