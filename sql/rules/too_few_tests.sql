select concat({{ "{} is {:,}, but ".format(option("tests"), tests) | literal }}, max(last_place), ' rules were tested; give at least that.') as problem
from {{ ranked }}
having max(last_place) > {{ tests }}
