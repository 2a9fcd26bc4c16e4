pragma solidity ^0.5.0;

contract UnderFifty {
    struct Bet {
        uint256 amount;
        uint256 placedIn;
        bytes32 commitment;
    }

    address public house;
    bytes32 public nextCommitment;
    mapping(address => Bet) public bets;

    constructor() public payable {
        house = msg.sender;
    }

    function commit(bytes32 hashOfSecret) external {
        require(msg.sender == house);
        nextCommitment = hashOfSecret;
    }

    function bet() external payable {
        require(msg.value > 0 && bets[msg.sender].amount == 0);
        require(nextCommitment != 0);
        bets[msg.sender] = Bet(msg.value, block.number, nextCommitment);
        nextCommitment = 0;
    }

    function reveal(address payable player, uint256 secret) external {
        Bet memory placed = bets[player];
        require(placed.amount > 0 && block.number > placed.placedIn);
        require(keccak256(abi.encodePacked(secret)) == placed.commitment);
        delete bets[player];
        uint256 outcome = uint256(keccak256(abi.encodePacked(secret, player))) % 100;
        if (outcome < 49) player.transfer(placed.amount * 2);
    }
}
