"""What a CI job writes about students: annotations, JUnit XML and score files."""
