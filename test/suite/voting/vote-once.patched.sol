pragma solidity >=0.4.24 <0.6.0;

contract ClassElection {
    struct Candidate {
        string name;
        uint votes;
    }

    mapping(uint => Candidate) public candidates;
    uint public candidateCount;
    mapping(address => bool) public voted;
    uint public pollsClose;

    constructor() public {
        pollsClose = now + 1 days;
        nominate("Ada");
        nominate("Grace");
    }

    function nominate(string memory name) private {
        candidateCount++;
        candidates[candidateCount] = Candidate(name, 0);
    }

    function vote(uint choice) public {
        require(now <= pollsClose, "polls are closed");
        require(!voted[msg.sender], "already voted");
        require(choice > 0 && choice <= candidateCount, "no such candidate");
        voted[msg.sender] = true;
        candidates[choice].votes++;
    }
}
