select likelihood from {{ counts }} where value = 0
