select concat('tests is {{ "{:,}".format(tests) }}, but ', max(last_place), ' rules were tested; give at least that.') as problem
from {{ rules }}
having max(last_place) > {{ tests }}
