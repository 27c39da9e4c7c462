{{ column }} between {{ first }} and {{ last }}
