"""The search for a smallest model: models that give upper bounds, and reasons for lower ones."""
