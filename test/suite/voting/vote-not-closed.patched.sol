pragma solidity ^0.8.4;

contract BoardElection {
    enum Phase { Enrolment, Voting, Tallied }

    address public chair = msg.sender;
    Phase public phase;
    uint8 public elected;
    mapping(address => bool) public enrolled;
    mapping(address => bool) public voted;
    mapping(uint8 => uint256) public votes;

    modifier byChair(Phase during) {
        require(msg.sender == chair && phase == during);
        _;
    }

    function enrol(address voter) external byChair(Phase.Enrolment) {
        enrolled[voter] = true;
    }

    function begin() external byChair(Phase.Enrolment) {
        phase = Phase.Voting;
    }

    function castVote(uint8 seat) external {
        require(phase == Phase.Voting);
        require(seat < 2 && enrolled[msg.sender] && !voted[msg.sender]);
        voted[msg.sender] = true;
        votes[seat]++;
    }

    function count() external byChair(Phase.Voting) {
        phase = Phase.Tallied;
        elected = votes[1] > votes[0] ? 1 : 0;
    }
}
